// Three phones do seeded random things to one game on the real server, through the ledger alone.
// What each was shown and what each typed is followed here, apart from the ledger's own bookkeeping.
// Every count carries a number of its own as its melded points, so that it can be traced.
async ({ api, seed, steps }) => {
  const load = (name) => import(`/static/any/js/${name}.js`);
  const [book, delivery, { ask }] = await Promise.all(["game/ledger", "game/delivery", "request"].map(load));

  let state = seed;
  const chance = () => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 8) / 2 ** 24;
  };
  const pick = (list) => list[Math.floor(chance() * list.length)];

  const isCount = (record) => Boolean(record?.entry) && !record.partial;
  const markOf = (record) => record?.entry?.melded_points;
  const printOf = (record) => JSON.stringify(Object.entries(record?.entry ?? {}).filter(([, n]) => n).sort());
  const recordIn = (game, round, side) => game.sides[side].rounds.find((it) => it.round === round);

  let server = (await ask(api)).body;
  const faults = [];
  const tally = {};
  const did = (what) => {
    tally[what] = (tally[what] ?? 0) + 1;
  };
  const everStored = new Set();
  let lastMark = 0;

  const phones = ["A", "B", "C"].map((name) => {
    const phone = { name, stored: JSON.stringify(book.newLedger(server)), shown: new Set(), owed: new Map() };
    // Through JSON each time, as on a phone, so that every step is also a reload.
    phone.read = () => JSON.parse(phone.stored);
    phone.change = (edit, ...details) => {
      phone.stored = JSON.stringify(edit(phone.read(), ...details));
    };
    phone.see = (round, side, record) => phone.shown.add(`${round}.${side} ${printOf(record)}`);
    phone.latest = (round, side) => book.recordsOf(phone.read(), true)(round, side);
    return phone;
  });

  function noticeWrite(phone, round, after) {
    for (const side of [0, 1]) {
      const [was, now] = [server, after].map((game) => recordIn(game, round, side));
      if (was?.revision === now?.revision) continue;
      everStored.add(markOf(now));
      phone.see(round, side, now);
      if (!isCount(was)) continue;
      did("counts replaced");
      if (!phone.shown.has(`${round}.${side} ${printOf(was)}`)) faults.push(`${phone.name} replaced ${printOf(was)} unseen`);
    }
    server = after;
  }

  const connectionOf = (phone, quality) => async (path, options) => {
    if (chance() > quality) return { status: 0 };
    const answer = await ask(api + path, options);
    if (options?.method && answer.status === 200) noticeWrite(phone, Number(path.split("/").pop()), answer.body);
    return chance() > quality ? { status: 0 } : answer;
  };

  function answerQuestion(phone, save, isSettling) {
    const { round } = save;
    const clashes = book.clashesOf(phone.read(), save);
    const giveUp = (items) => items.map(({ side }) => phone.owed.get(`${round}.${side}`) === markOf(phone.latest(round, side)) && phone.owed.delete(`${round}.${side}`));
    if (clashes.length) {
      const theirs = (side) => book.onServer(phone.read(), round, side);
      for (const { side } of clashes) phone.see(round, side, theirs(side));
      const canJoin = clashes.every((mine) => book.canKeepBoth(mine, theirs(mine.side)));
      const choice = pick(["mine", "theirs", ...(canJoin ? ["both"] : [])]);
      if (choice === "theirs") giveUp(clashes);
      did(`kept ${choice}`);
      return phone.change(book.resolveClash, round, choice);
    }
    const isWarning = !save.refusal.errors.length;
    const choice = isSettling ? (isWarning ? "anyway" : "withdraw") : pick(["anyway", "anyway", "mend", "withdraw"]);
    did(choice);
    if (choice === "anyway") phone.change(book.resend, round, (item) => item, isWarning);
    else if (choice === "mend" && save.items.some(isCount) && !save.undo) phone.change(book.mend, round);
    else {
      giveUp(save.items);
      phone.change(book.withdraw, round);
    }
  }

  // Someone who starts on a side's tiles sees what stands there.
  const look = (phone, round, side) =>
    book.draftOf(phone.read(), round, side) || phone.see(round, side, phone.latest(round, side));

  function submit(phone, round, edit, ...details) {
    const before = [0, 1].map((side) => book.recordsOf(book.withoutHeld(phone.read()))(round, side));
    phone.change(edit, round, ...details);
    const changes = [0, 1].map((side) => ({ side, before: before[side], after: phone.latest(round, side) }));
    phone.receipt = { round, changes: changes.filter((it) => printOf(it.before) !== printOf(it.after)) };
  }

  const actions = {
    type(phone, round, side) {
      look(phone, round, side);
      // One in eight is a sum that no cards make, which the server questions.
      const mark = 5 * ++lastMark + (chance() < 0.125 ? 1 : 0);
      phone.owed.set(`${round}.${side}`, mark);
      phone.change(book.type, round, side, { melded_points: String(mark) });
    },
    save(phone, round) {
      const counted = [0, 1].filter((side) => book.draftOf(phone.read(), round, side)?.texts.melded_points);
      submit(phone, round, book.saveTyping, [0, 1], counted);
    },
    note(phone, round, side) {
      if (isCount(phone.latest(round, side))) return;
      phone.change(book.noteCount, round, side, pick(["perfect_deals", "wrong_melds"]), pick([0, 1, 2]));
    },
    clear(phone, round) {
      for (const side of [0, 1]) {
        look(phone, round, side);
        phone.owed.delete(`${round}.${side}`);
      }
      submit(phone, round, book.clearRound, [0, 1]);
    },
    undo(phone) {
      const { round, changes = [] } = phone.receipt ?? {};
      const standing = book.recordsOf(phone.read());
      if (book.heldSaves(phone.read()).some((save) => save.round === round)) return;
      if (!changes.length || changes.some((it) => printOf(it.after) !== printOf(standing(round, it.side)))) return;
      for (const { side, before, after } of changes) {
        // An undone correction is given up. An undone first count must come back as typing.
        if (isCount(before) && phone.owed.get(`${round}.${side}`) === markOf(after)) phone.owed.delete(`${round}.${side}`);
      }
      did("undos");
      phone.receipt = null;
      phone.change(book.undoSave, round, changes);
    },
    send: (phone) => delivery.sendNext(phone, connectionOf(phone, 0.7)),
    poll: (phone) => delivery.fetchNews(phone, connectionOf(phone, 0.7)),
  };

  function check(phone, what) {
    const ledger = phone.read();
    for (const [place, mark] of phone.owed) {
      const [round, side] = place.split(".").map(Number);
      const isTyped = book.draftOf(ledger, round, side)?.texts.melded_points === String(mark);
      const isWaiting = ledger.outbox.some((save) => save.items.some((item) => markOf(item) === mark));
      if (!isTyped && !isWaiting && !everStored.has(mark)) faults.push(`${phone.name} lost ${mark} by ${what}`);
    }
    for (const round of [1, 2, 3]) {
      for (const side of [0, 1]) {
        const mark = markOf(phone.latest(round, side));
        const isCalledSaved = mark && !book.isUnsent(ledger, round, side);
        if (isCalledSaved && !everStored.has(mark)) faults.push(`${phone.name} calls ${mark} saved after ${what}`);
      }
    }
  }

  const likely = "type type type save save save note note clear undo send send send poll poll".split(" ");
  for (let step = 0; step < steps && !faults.length; step++) {
    const [phone, round, side, action] = [phones, [1, 1, 2, 3], [0, 1], likely].map(pick);
    // As on the page, a round with a question shows the question.
    const held = book.heldSaves(phone.read()).find((save) => save.round === round);
    if (held && action !== "send" && action !== "poll") answerQuestion(phone, held);
    else await actions[action](phone, round, side);
    check(phone, held ? "an answer" : action);
  }

  // With a good connection and every question answered, nothing may stay stuck.
  for (const phone of phones) {
    for (let turn = 0; turn < 50 && phone.read().outbox.length; turn++) {
      const [held] = book.heldSaves(phone.read());
      if (held) answerQuestion(phone, held, true);
      else await delivery.sendNext(phone, connectionOf(phone, 1));
      check(phone, "settling");
    }
    if (phone.read().outbox.length) faults.push(`${phone.name} is stuck`);
  }
  return { faults, tally };
};
