"""What tuning and ablation found: tables for a page or a terminal, figures, and JSON."""
