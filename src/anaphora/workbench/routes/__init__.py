"""HTTP routes. They check a request's shape and hand it on."""
