// Timing inside the page. A picture has changed when its DOM changes or something is drawn on its canvas.
(() => {
  let changes = [];
  const changed = () => changes.push(performance.now());
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...given) {
    drawImage.apply(this, given);
    if (given[0] instanceof HTMLImageElement) changed();
  };
  const PICTURES = ".cl-picture, .bqplot .svg-figure, .bqplot svg, .js-plotly-plot .cartesianlayer, .jp-RenderedImage";
  const inPicture = (node) => node.closest?.(PICTURES) || node.matches?.(".jp-OutputArea-child:has(.jp-RenderedImage)");
  new MutationObserver((records) => {
    if (records.some((record) => inPicture(record.target) || [...record.addedNodes].some(inPicture))) changed();
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["d", "transform", "src"] });

  const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
  const frame = () => new Promise(requestAnimationFrame);
  const press = (handle, key) => handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  async function until(condition, limit = 30000) {
    for (const began = performance.now(); !condition(); await sleep(2)) {
      if (performance.now() - began > limit) throw new Error("timed out");
    }
  }

  // Frames that a film still lacks are asked for on the kernel's socket, so silence there means that it is whole.
  let lastFrames = 0;
  const Socket = WebSocket;
  window.delay = 0;
  window.WebSocket = class extends Socket {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => (data.byteLength > 3000) && (lastFrames = performance.now()));
    }
    send(data) {
      if (window.delay) setTimeout(() => super.send(data), window.delay);
      else super.send(data);
    }
  };

  // For each action: ms to the first change, to the last change before a quiet spell, and to the last frames.
  async function time(actions, quiet) {
    const times = [];
    for (const act of actions) {
      changes = [];
      const began = performance.now();
      act();
      await until(() => changes.length && performance.now() - Math.max(changes.at(-1), lastFrames) > quiet);
      times.push([changes[0] - began, changes.at(-1) - began, Math.max(changes[0], lastFrames) - began]);
    }
    return times;
  }

  window.probe = {
    presses: (handle, keys, quiet) => time(keys.map((key) => () => press(handle, key)), quiet),
    // Move a slider to and fro, or press each button in turn.
    choose(choice, count, quiet) {
      const handle = choice.querySelector("[role=slider]"), buttons = [...choice.querySelectorAll("button")];
      const from = handle ? Number(handle.ariaValueNow) : buttons.findIndex((b) => b.matches(".mod-active"));
      return time([...Array(count).keys()].map((n) => () =>
        handle ? press(handle, (n % 2 === 0) === (from > 0) ? "ArrowLeft" : "ArrowRight")
          : buttons[(from + n + 1) % buttons.length].click()), quiet);
    },
    // Painted frames a second that show a new picture, while act(n) is called before each one.
    async rate(count, act) {
      let shown = 0;
      const began = await frame();
      let now;
      for (let n = 0; n < count; n++) {
        changes = [];
        act(n);
        now = await frame();
        shown += changes.length > 0;
      }
      return (1000 * shown) / (now - began);
    },
    press,
  };
})();
