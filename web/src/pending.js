/**
 * A promise that the game can ask about on each frame.
 * @template T
 */
export class Pending {
  isDone = false;

  /** Returns the value, or throws the error. @type {() => T} */
  result = () => {
    throw new Error("not done yet");
  };

  /** @param {Promise<T>} promise */
  constructor(promise) {
    const finish = (/** @type {() => T} */ result) => Object.assign(this, { isDone: true, result });
    promise.then(
      (value) => finish(() => value),
      (error) =>
        finish(() => {
          throw error;
        }),
    );
  }
}
