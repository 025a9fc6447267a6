// A double tap or a second Enter is meant for the screen that the first one left, so it is dropped.

const DOUBLE_MILLISECONDS = 500;
const SAME_SPOT = 40; // pixels

export class Guard {
  /** @type {MouseEvent | KeyboardEvent | undefined} */
  #latest;
  /** @type {MouseEvent | KeyboardEvent | undefined} what brought the present screen */
  #cause;
  #shownAt = 0;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    // These run first, since they listen on the way down. A click that a key made has no detail.
    stage.addEventListener("click", (event) => event.detail && this.#hear(event), true);
    document.addEventListener("keydown", (event) => this.#hear(event), true);
  }

  /** The screen has just changed. */
  arm() {
    this.#cause = this.#latest;
    this.#shownAt = performance.now(); // the cause may be long past, if the computer had to think
  }

  /** @param {MouseEvent | KeyboardEvent} event */
  #hear(event) {
    if (this.#repeatsCause(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      this.#cause = undefined;
      this.#latest = event;
    }
  }

  /** @param {MouseEvent | KeyboardEvent} event */
  #repeatsCause(event) {
    const cause = this.#cause;
    if (!cause) return false;
    const wait = event.timeStamp - this.#shownAt;
    if (event instanceof KeyboardEvent) {
      // A last letter that is typed wins a game, and Enter often follows it by habit.
      const isPress = event.key === "Enter" || event.key === " ";
      return (
        isPress && cause instanceof KeyboardEvent && (event.repeat || wait < DOUBLE_MILLISECONDS)
      );
    }
    if (cause instanceof KeyboardEvent) return false;
    const distance = Math.hypot(event.screenX - cause.screenX, event.screenY - cause.screenY);
    return wait < DOUBLE_MILLISECONDS && distance < SAME_SPOT;
  }
}
