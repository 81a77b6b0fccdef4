// The player as an anywidget. It follows the controls' models here in the browser, so that stepping needs
// nothing from the kernel, and it asks the kernel for frames that it lacks, one batch at a time.

async function render({ model, el }) {
  const [step, ...choices] = await Promise.all(model.get("controls").map((id) => model.widget_manager.get_model(id)));
  const set = (target, name, value) => {
    target.set(name, value);
    target.save_changes();
  };
  const player = new Player(el, {
    setStop: (stop) => set(step, "index", stop),
    setTurn: (turn) => set(model, "turn", turn),
  });
  // Keys that work our controls must not also be Jupyter's commands. Others, such as Shift+Enter, still are.
  function claimKey({ target, key, shiftKey, ctrlKey, metaKey }) {
    const ours = /^(Arrow|Page|Home|End|Enter| )/.test(key) && !(shiftKey || ctrlKey || metaKey);
    if (el.parentElement?.contains(target)) target.toggleAttribute("data-lm-suppress-shortcuts", ours);
  }
  window.addEventListener("keydown", claimKey, true);
  let film, timer, seconds, patience, asking = false;

  const isCurrent = () => String(film.key) === String([...choices.map((c) => c.get("index")), model.get("turn")]);

  function ask() {
    const here = step.get("index");
    const stops = isCurrent() ? [...(film.steps ?? []).keys()].filter((stop) => !film.frames[stop]) : [];
    clearTimeout(timer);
    asking = stops.length > 0 || !isCurrent();
    if (!asking) return;
    stops.sort((a, b) => Math.abs(a - here) - Math.abs(b - here));
    model.send({ id: film.id, stops, seconds });
    seconds = Math.min(seconds * 2, 0.16); // short batches at first, in case the reader is still dragging
    timer = setTimeout(ask, (patience *= 2)); // an interrupt may swallow a request
  }

  function show() {
    player.show(film, step.get("index"), model.get("turn"), isCurrent());
    if (!asking && isCurrent() && film.frames && !film.frames[step.get("index")]) ask();
  }

  function wait(milliseconds) {
    clearTimeout(timer);
    [asking, patience] = [false, 1000];
    timer = setTimeout(ask, isCurrent() ? milliseconds : patience);
  }

  function onFilm() {
    const sent = model.get("film");
    film = { ...sent, frames: sent.frames && { ...sent.frames } };
    seconds = 0.04;
    wait(50);
    show();
  }

  function onFrames({ id, frames }) {
    if (id !== film.id || film.error) return;
    Object.assign(film.frames, frames);
    wait(0);
    show();
  }

  function onChoice() {
    wait(50);
    show();
  }

  const listeners = [
    [model, "change:film", onFilm], [model, "msg:custom", onFrames], [model, "change:turn", onChoice],
    [step, "change:index", show], ...choices.map((choice) => [choice, "change:index", onChoice]),
  ];
  for (const [source, event, listener] of listeners) source.on(event, listener);
  onFilm();
  return () => {
    clearTimeout(timer);
    player.play(false);
    window.removeEventListener("keydown", claimKey, true);
    for (const [source, event, listener] of listeners) source.off(event, listener);
  };
}

export default { render };
