"""The page: the virtual board, and a second screen for phones. See docs/page.md and docs/network.md.

`static/` is served as it stands, with no build step. It knows no rule: it sends keys, and draws the scene
that comes back, so a new screen needs no code here. Its words stand in its scripts, as `say("…")`, and
share the board's catalogs. `make pictures` takes the manual's pictures again.

To change it, under `static/js/`:

- A tab is a function that returns elements, and a line in `TABS` in `main.js`. `dom.js` and `forms.js` have
  the pieces, and `css/pieces.css` their look.
- `board` in `state.js` holds the parts from `parts.py`, and `redrawn` keeps an element drawn from them.
- `keepRead` in `ask.js` gives past games, and reads again whenever they may have changed.
- To refuse, raise a `PegboardError` in the board's language. `past.py` rewords the store's.

The tests drive Debian's Chromium and Firefox through Playwright. `PEGBOARD_SIZES=all` plays each game at each
size. No real phone, Safari or screen reader has been tried.
"""
