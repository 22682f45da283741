// Makes a double tap count once. The table answers so quickly that the second tap would land on a different
// button: Keep where Draw was, the next card of the hand, or a card of the next deal.

const DOUBLE_TAP_MILLISECONDS = 500;

/** After any button is pressed, all buttons ignore taps and keys for a moment. Calling the last card moves nothing. */
export function ignoreDoubleTaps() {
  const { classList } = document.body;
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (!(event.target instanceof Element && event.target.closest("button:not(#call)"))) return;
    if (classList.contains("just-tapped")) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      classList.add("just-tapped");
      setTimeout(() => classList.remove("just-tapped"), DOUBLE_TAP_MILLISECONDS);
    }
  };
  addEventListener("click", onClick, { capture: true });
  // A key that is held down would press a button again and again.
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}
