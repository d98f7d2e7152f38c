// The page: it shows the workshop's world, and passes on what the user does.

const MOST_PIXELS = 1920 * 1080;
const POLL_MILLISECONDS = 200;
const HOW_TO_MOVE = matchMedia('(pointer: coarse)').matches
  ? 'Drag to move, pinch to go forward, and look with two fingers.'
  : 'Drag to move, scroll to go forward, and look with the right button.';

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => HTMLInputElement} */
const control = (id) => /** @type {HTMLInputElement} */ (element(id));

class Page {
  constructor() {
    const shelf = /** @type {HTMLElement[]} */ ([...document.querySelectorAll('[data-world]')]);
    this.isServed = shelf.length === 0;
    this.workshop = this.isServed ? new ServedWorkshop() : new ShelfWorkshop(shelf);
    this.canvas = /** @type {HTMLCanvasElement} */ (element('view'));
    /** @type {World | null} */
    this.world = null;
    /** @type {Painter | null} */
    this.painter = null;
    /** @type {Spot | null} */
    this.spot = null;
    this.pose = HOME_POSE;
    this.revision = -1;
    this.isStale = false;
    this.sending = Promise.resolve();
    this.listenToView();
    this.listenToControls();
    this.send({action: 'poll'});
  }

  listenToView() {
    const move = (/** @type {Partial<Pose>} */ change) => this.moveTo(movedPose(this.pose, change));
    followPointers(this.canvas, {
      move,
      hold: (x, y) => this.mark({x, y, radius: 0, width: this.canvas.clientWidth, height: this.canvas.clientHeight}),
      release: (wasHeld) => wasHeld ? element('text').focus() : this.mark(null),
    });
    followKeys(move, {KeyB: () => element('back').click(), Home: () => this.moveTo(HOME_POSE), Escape: () => this.mark(null)});
    addEventListener('resize', () => this.redraw());
    this.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    this.canvas.addEventListener('webglcontextrestored', () => {
      this.painter = null;
      this.redraw();
    });
  }

  listenToControls() {
    const ask = (change = '') => this.send({action: 'ask', text: control('text').value, change, spot: change ? null : this.spot});
    element('asking').hidden = !this.isServed;
    element('asking').onsubmit = (event) => {
      event.preventDefault();
      ask();
    };
    for (const change of ['new', 'transform', 'onward']) element(change).onclick = () => ask(change);
    for (const action of ['back', 'stop']) element(action).onclick = () => this.send({action});
    element('radius').oninput = () => this.mark(this.spot);
    element('home').onclick = () => this.moveTo(HOME_POSE);
    element('save').onclick = () => this.save();
    element('shelf').onchange = () => {
      this.send({action: 'open', index: Number(control('shelf').value)});
      control('shelf').value = '';
      this.canvas.focus();
    };
    this.mark(null);
  }

  /**
   * @param {string} text
   * @param {boolean} isError
   */
  tell(text, isError = false) {
    element('notice').textContent = text || `${HOW_TO_MOVE}${this.isServed ? ' Hold a point to edit it.' : ''}`;
    element('notice').classList.toggle('error', isError);
  }

  /**
   * One at a time, so that each world is fetched before the next is asked for.
   * @param {Omit<Action, 'pose'>} action
   */
  send(action) {
    const {pose} = this;
    this.sending = this.sending
      .then(async () => this.follow(await this.workshop.send({...action, pose})))
      .catch((error) => this.tell(error.message, true));
  }

  /** @param {WorkshopState} state */
  async follow(state) {
    if (state.revision !== this.revision) {
      this.world = unpackWorld(await this.workshop.file());
      this.revision = state.revision;
      control('text').value = '';
      this.moveTo(state.pose);
      this.canvas.focus();
    }
    const shelf = /** @type {HTMLSelectElement} */ (element('shelf'));
    if (shelf.length === 1) shelf.append(...state.names.map((name, index) => new Option(name, `${index}`)));
    shelf.hidden = state.names.length < 2;
    for (const id of ['send', 'new', 'transform', 'onward', 'shelf']) control(id).disabled = state.isBusy;
    element('send').hidden = state.isBusy;
    element('stop').hidden = !state.isBusy;
    control('back').disabled = state.isBusy || !state.canGoBack;
    this.tell(state.notice, state.isError);
    if (state.isBusy) setTimeout(() => this.send({action: 'poll'}), POLL_MILLISECONDS);
  }

  /** @param {Pose} pose */
  moveTo(pose) {
    this.pose = pose;
    this.mark(null);
    this.redraw();
  }

  /** @param {Spot | null} spot */
  mark(spot) {
    if (spot && !this.isServed) return this.tell('To change this world, save it, and open that file with "lucid serve".');
    this.spot = spot && {...spot, radius: control('radius').valueAsNumber * Math.min(spot.width, spot.height)};
    element('circle').hidden = element('size').hidden = !spot;
    element('changes').hidden = Boolean(spot);
    control('text').placeholder = spot ? 'In the circle: a black cat' : 'What you want: make it night';
    this.placeCircle();
  }

  /** The view may have changed its size since the spot was marked, as when a phone's keyboard opens. */
  placeCircle() {
    const {spot, world, pose, canvas: {clientWidth, clientHeight}} = this;
    if (!spot || !world) return;
    const zoom = cameraOf(world, pose, clientWidth, clientHeight).focal / cameraOf(world, pose, spot.width, spot.height).focal;
    Object.assign(element('circle').style, {
      left: `${clientWidth / 2 + zoom * (spot.x - spot.width / 2)}px`,
      top: `${clientHeight / 2 + zoom * (spot.y - spot.height / 2)}px`,
      width: `${2 * zoom * spot.radius}px`,
      height: `${2 * zoom * spot.radius}px`,
    });
  }

  redraw() {
    if (!this.isStale) requestAnimationFrame(() => this.draw());
    this.isStale = true;
  }

  draw() {
    this.isStale = false;
    const {world, canvas: {clientWidth, clientHeight}} = this;
    if (!world || clientWidth * clientHeight === 0) return;
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
    try {
      if (this.painter?.world !== world) {
        this.painter?.release();
        this.painter = new Painter(this.canvas, world);
      }
      this.painter.draw(cameraOf(world, this.pose, Math.ceil(density * clientWidth), Math.ceil(density * clientHeight)));
    } catch (error) {
      this.tell(/** @type {Error} */ (error).message, true);
    }
    this.placeCircle();
  }

  save() {
    if (!this.world) return;
    const href = URL.createObjectURL(new Blob([this.world.file], {type: 'application/octet-stream'}));
    Object.assign(document.createElement('a'), {href, download: 'world.lucid'}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }
}

Object.assign(window, {lucid: new Page()});
