// Where the page's worlds come from: the page itself, or `lucid serve`. Both take the server's actions.

/**
 * @typedef {object} WorkshopState
 * @property {number} revision Rises whenever the world changes.
 * @property {Pose} pose The one to take on arriving.
 * @property {boolean} isBusy
 * @property {boolean} canGoBack
 * @property {string} notice
 * @property {boolean} isError
 * @property {string[]} names
 * @typedef {{x: number, y: number, radius: number, width: number, height: number}} Spot
 * @typedef {{action: string, pose: Pose, index?: number, text?: string, change?: string, spot?: Spot | null}} Action
 */

class ShelfWorkshop {
  /** @param {HTMLElement[]} shelf */
  constructor(shelf) {
    this.shelf = shelf;
    this.steps = [{index: 0, pose: HOME_POSE}];
    this.revision = 0;
  }

  get now() { return this.steps[this.steps.length - 1]; }

  /**
   * @param {Action} action
   * @returns {Promise<WorkshopState>}
   */
  async send({action, pose, index = 0}) {
    const before = this.steps.length;
    if (action === 'back' && before > 1) this.steps.pop();
    if (action === 'open') {
      this.now.pose = pose;
      this.steps.push({index, pose: HOME_POSE});
    }
    if (this.steps.length !== before) ++this.revision;
    const names = this.shelf.map((world) => world.dataset.world ?? '');
    const canGoBack = this.steps.length > 1;
    return {revision: this.revision, pose: this.now.pose, isBusy: false, canGoBack, notice: '', isError: false, names};
  }

  async file() {
    const text = atob(this.shelf[this.now.index].textContent ?? '');
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
    return bytes;
  }
}

class ServedWorkshop {
  /**
   * @param {string} path
   * @param {RequestInit} [options]
   */
  async fetched(path, options) {
    const response = await fetch(path, options).catch(() => {
      throw new Error('The server does not answer. You can still move in this world, and save it.');
    });
    if (!response.ok) throw new Error(`The server refused: ${await response.text()}`);
    return response;
  }

  /**
   * @param {Action} action
   * @returns {Promise<WorkshopState>}
   */
  async send(action) {
    return (await this.fetched('workshop', {method: 'POST', body: JSON.stringify(action)})).json();
  }

  async file() { return new Uint8Array(await (await this.fetched('world')).arrayBuffer()); }
}
