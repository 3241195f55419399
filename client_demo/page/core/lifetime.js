/** What a screen or dialog has to undo when it goes. */
export class Lifetime {
  /** @type {(() => void)[]} */
  #undo = [];

  /** @param {(() => void)[]} undo */
  add(...undo) {
    this.#undo.push(...undo);
  }

  /**
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => unknown} listener
   */
  listen(target, type, listener) {
    target.addEventListener(type, listener);
    this.add(() => target.removeEventListener(type, listener));
  }

  end() {
    for (const undo of this.#undo.splice(0).reverse()) undo();
  }
}
