// Quick clicks. Each one counts, unless a repeat would do harm.

const CONTROL = "button, [role=option]";

/** What tells a control from others, even once it has been drawn anew. */
function identity(control) {
  return control && `${control.className} ${control.ariaLabel ?? control.textContent}`;
}

/**
 * Drop a repeated click on a control that is marked `data-once`, or on whatever else the first
 * click put under the pointer. A click on a button that is redrawn while it is held is not lost.
 */
export function guardClicks() {
  let first, held;
  const guard = (event) => {
    // A click from the keyboard or from a script has no count.
    if (!event.detail) return;
    const control = event.target.closest(CONTROL);
    if (event.detail === 1 && event.type === "mousedown") first = control;
    const harmful = first?.matches("[data-once]") || identity(control) !== identity(first);
    if (event.detail > 1 && first && harmful) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "mousedown") {
      held = event.button ? null : control;
    } else if (event.type === "mouseup" && held && !held.isConnected) {
      if (identity(control) === identity(held)) control.click();
      held = null;
    }
  };
  for (const type of ["mousedown", "mouseup", "click"]) addEventListener(type, guard, true);
}
