// Three phones do seeded random things to one game on the real server, through the ledger alone.
// What each was shown and what each typed is followed here, apart from the ledger's own bookkeeping.
// Every count carries a number of its own as its melded points, so that it can be traced.
async ({ api, seed, steps }) => {
  const load = (name) => import(`/static/any/js/${name}.js`);
  const ledgers = {};
  for (const name of ["ledger", "outbox", "requests", "reconcile"]) {
    Object.assign(ledgers, await load(`game/ledger/${name}`));
  }
  const delivery = await load("game/ledger/delivery");
  const { sendRequest } = await load("common/request");

  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 8) / 2 ** 24;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];

  const isCount = (record) => Boolean(record?.entry) && !record.partial;
  const markOf = (record) => record?.entry?.melded_points;
  const fingerprintOf = (record) => JSON.stringify(Object.entries(record?.entry ?? {}).filter(([, n]) => n).sort());
  const recordIn = (game, round, side) => game.sides[side].rounds.find((record) => record.round === round);
  const isInOutbox = ({ outbox }, round, side) =>
    outbox.some((save) => save.round === round && save.items.some((item) => item.side === side));

  let server = (await sendRequest(api)).body;
  const errors = [];
  const eventCounts = {};
  const countEvent = (what) => {
    eventCounts[what] = (eventCounts[what] ?? 0) + 1;
  };
  const everStored = new Set();
  let lastMark = 0;

  const phones = ["A", "B", "C"].map((name) => {
    const phone = { name, stored: JSON.stringify(ledgers.newLedger(server)), shown: new Set(), owed: new Map() };
    // Through JSON each time, as on a phone, so that every step is also a reload.
    phone.read = () => JSON.parse(phone.stored);
    phone.update = (edit, ...args) => {
      phone.stored = JSON.stringify(edit(phone.read(), ...args));
    };
    phone.see = (round, side, record) => phone.shown.add(`${round}.${side} ${fingerprintOf(record)}`);
    phone.latest = (round, side) => ledgers.latestRecord(phone.read(), round, side);
    return phone;
  });

  function noticeWrite(phone, round, after) {
    for (const side of [0, 1]) {
      const [was, now] = [server, after].map((game) => recordIn(game, round, side));
      if (was?.revision === now?.revision) continue;
      everStored.add(markOf(now));
      phone.see(round, side, now);
      if (!isCount(was)) continue;
      countEvent("counts replaced");
      if (!phone.shown.has(`${round}.${side} ${fingerprintOf(was)}`)) errors.push(`${phone.name} replaced ${fingerprintOf(was)} unseen`);
    }
    server = after;
  }

  const connectionOf = (phone, quality) => async (path, options) => {
    if (random() > quality) return { status: 0 };
    const answer = await sendRequest(api + path, options);
    if (options?.method && answer.status === 200) noticeWrite(phone, Number(path.split("/").pop()), answer.body);
    return random() > quality ? { status: 0 } : answer;
  };

  function answerQuestion(phone, save, { isSettling } = {}) {
    const { round } = save;
    const conflicts = ledgers.conflictsOf(phone.read(), save);
    const giveUp = (items) => {
      for (const { side } of items) {
        const key = `${round}.${side}`;
        if (phone.owed.get(key) === markOf(phone.latest(round, side))) phone.owed.delete(key);
      }
    };
    if (conflicts.length) {
      const theirs = (side) => ledgers.serverRecord(phone.read(), round, side);
      for (const { side } of conflicts) phone.see(round, side, theirs(side));
      const canMerge = conflicts.every((mine) => ledgers.canKeepBoth(mine, theirs(mine.side)));
      const choice = pick(["mine", "theirs", ...(canMerge ? ["both"] : [])]);
      if (choice === "theirs") giveUp(conflicts);
      countEvent(`kept ${choice}`);
      return phone.update(ledgers.resolveConflict, round, choice);
    }
    const isWarning = !save.refusal.errors.length;
    const finalChoice = isWarning ? "anyway" : "withdraw";
    const choice = isSettling ? finalChoice : pick(["anyway", "anyway", "change", "withdraw"]);
    countEvent(choice);
    if (choice === "anyway") phone.update(ledgers.resend, round, (item) => item, { anyway: isWarning });
    else if (choice === "change" && save.items.some(isCount) && !save.undo) phone.update(ledgers.returnToDrafts, round);
    else {
      giveUp(save.items);
      phone.update(ledgers.withdrawSave, round);
    }
  }

  // Someone who starts on a side's tiles sees what stands there.
  function look(phone, round, side) {
    if (!ledgers.draftOf(phone.read(), round, side)) phone.see(round, side, phone.latest(round, side));
  }

  function submit(phone, round, edit, ...args) {
    const before = [0, 1].map((side) => ledgers.recordLookup(ledgers.withoutBlockedSaves(phone.read()))(round, side));
    phone.update(edit, round, ...args);
    const changes = [0, 1].map((side) => ({ side, before: before[side], after: phone.latest(round, side) }));
    phone.receipt = { round, changes: changes.filter((change) => fingerprintOf(change.before) !== fingerprintOf(change.after)) };
  }

  const actions = {
    type(phone, round, side) {
      look(phone, round, side);
      // One in eight is a sum that no cards make, which the server questions.
      const mark = 5 * ++lastMark + (random() < 0.125 ? 1 : 0);
      phone.owed.set(`${round}.${side}`, mark);
      phone.update(ledgers.updateDraft, round, side, { melded_points: String(mark) });
    },
    save(phone, round) {
      const counted = [0, 1].filter((side) => ledgers.draftOf(phone.read(), round, side)?.texts.melded_points);
      submit(phone, round, ledgers.saveTyping, [0, 1], counted);
    },
    note(phone, round, side) {
      if (isCount(phone.latest(round, side))) return;
      phone.update(ledgers.saveLine, round, side, pick(["perfect_deals", "wrong_melds"]), pick([0, 1, 2]));
    },
    clear(phone, round) {
      for (const side of [0, 1]) {
        look(phone, round, side);
        phone.owed.delete(`${round}.${side}`);
      }
      submit(phone, round, ledgers.clearRound, [0, 1]);
    },
    undo(phone) {
      const { round, changes = [] } = phone.receipt ?? {};
      const recordAt = ledgers.recordLookup(phone.read());
      if (ledgers.blockedSaves(phone.read()).some((save) => save.round === round)) return;
      if (!changes.length || changes.some((change) => fingerprintOf(change.after) !== fingerprintOf(recordAt(round, change.side)))) return;
      for (const { side, before, after } of changes) {
        // An undone correction is given up. An undone first count must come back as typing.
        if (isCount(before) && phone.owed.get(`${round}.${side}`) === markOf(after)) phone.owed.delete(`${round}.${side}`);
      }
      countEvent("undos");
      phone.receipt = null;
      phone.update(ledgers.undoSave, round, changes);
    },
    send: (phone) => delivery.sendNext(phone, connectionOf(phone, 0.7)),
    poll: (phone) => delivery.fetchGame(phone, connectionOf(phone, 0.7)),
  };

  function check(phone, what) {
    const ledger = phone.read();
    for (const [key, mark] of phone.owed) {
      const [round, side] = key.split(".").map(Number);
      const isTyped = ledgers.draftOf(ledger, round, side)?.texts.melded_points === String(mark);
      const isWaiting = ledger.outbox.some((save) => save.items.some((item) => markOf(item) === mark));
      if (!isTyped && !isWaiting && !everStored.has(mark)) errors.push(`${phone.name} lost ${mark} by ${what}`);
    }
    for (const round of [1, 2, 3]) {
      for (const side of [0, 1]) {
        const mark = markOf(phone.latest(round, side));
        const isCalledSaved = mark && !isInOutbox(ledger, round, side);
        if (isCalledSaved && !everStored.has(mark)) errors.push(`${phone.name} calls ${mark} saved after ${what}`);
      }
    }
  }

  const likely = "type type type save save save note note clear undo send send send poll poll".split(" ");
  for (let step = 0; step < steps && !errors.length; step++) {
    const [phone, round, side, action] = [phones, [1, 1, 2, 3], [0, 1], likely].map(pick);
    // As on the page, a round with a question shows the question.
    const blocked = ledgers.blockedSaves(phone.read()).find((save) => save.round === round);
    if (blocked && action !== "send" && action !== "poll") answerQuestion(phone, blocked);
    else await actions[action](phone, round, side);
    check(phone, blocked ? "an answer" : action);
  }

  // With a good connection and every question answered, nothing may stay stuck.
  for (const phone of phones) {
    for (let turn = 0; turn < 50 && phone.read().outbox.length; turn++) {
      const [blocked] = ledgers.blockedSaves(phone.read());
      if (blocked) answerQuestion(phone, blocked, { isSettling: true });
      else await delivery.sendNext(phone, connectionOf(phone, 1));
      check(phone, "settling");
    }
    if (phone.read().outbox.length) errors.push(`${phone.name} is stuck`);
  }
  return { errors, eventCounts };
};
