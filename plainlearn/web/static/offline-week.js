// Which of the kept cards come next. It computes no interval: it follows the days and buttons that the server gave.
const RATINGS = ["again", "hard", "good", "easy"];
const [DAY, RETRY] = [86_400_000, 600_000];

export const timeOf = (act) => Math.max(act.clock + act.ahead, act.met);

export function dayAt({ first, starts }, time) {
  const within = starts.findLastIndex((start) => start <= time);
  return first + (within === starts.length - 1 ? within + Math.floor((time - starts[within]) / DAY) : Math.max(within, 0));
}

// What the buttons give on a day, after the card's ratings so far. Unless `isExact`, it is only the nearest known.
export function buttonsOf(planned, card, ratings, day, week) {
  let [buttons, expected, isExact] = [card.buttons, planned.day, card.key === planned.key];
  const on = (asked, isFirst) => {
    const late = isFirst && card.late[asked];
    const isOnTime = asked === expected || (isFirst && planned.isNew);
    const found = { buttons: late || buttons, isExact: isExact && Boolean(buttons) && (isOnTime || Boolean(late)) };
    isExact &&= isOnTime;
    return found;
  };
  for (const [place, act] of ratings.entries()) {
    const [asked, number] = [dayAt(week, timeOf(act)), RATINGS.indexOf(act.rating)];
    expected = asked + on(asked, place === 0).buttons?.[number].days;
    const next = buttons?.[number].next;
    isExact &&= Boolean(next);
    // One more Again changes little.
    buttons = next ?? (act.rating === "again" ? buttons : undefined);
  }
  return on(day, !ratings.length);
}

// When a card returns after a rating. Where the server has not said, a passed card waits for the next connection.
export function returnAfter({ buttons }, rating) {
  const button = buttons?.[RATINGS.indexOf(rating)] ?? { days: rating === "again" ? 0 : null };
  return { days: button.days, seconds: button.seconds };
}

// Each kept card as the acts have left it, by version.
export function standing(week, acts) {
  const cards = new Map(week.cards.map((planned) => [planned.version, { ...planned, planned, ratings: [], failed: 0 }]));
  for (const act of held.inForce(acts)) {
    const [card, time] = [act.workspace === week.workspace && act.flow !== "cram" && cards.get(act.version), timeOf(act)];
    if (!card) continue;
    const day = dayAt(week, time);
    if (act.rating) {
      // A rating at the server has no `days`, and the next week says when its card returns.
      const days = "days" in act ? act.days : act.rating === "again" ? 0 : null;
      if (card.ratedOn !== day) [card.ratedOn, card.wasNew] = [day, card.isNew];
      card.ratings.push(act);
      Object.assign(card, { day: days === null ? Infinity : day + days, isNew: false, isRetry: days === 0, failed: time });
      card.stepEnds = act.seconds && time + act.seconds * 1000;
    } else {
      Object.assign(card, { day: act.kind === "bury" ? Math.max(card.day, day + 1) : Infinity, isRetry: false });
    }
    card.metOn = day;
  }
  return cards;
}

// A day's cards, other than those that return within it: the server's list, with what is left from earlier days,
// under the limits that the server gave.
export function cardsFor(week, cards, day) {
  const { versions, limits } = week.days[Math.min(day - week.first, week.days.length - 1)];
  const listed = new Set(day - week.first < week.days.length ? versions : []);
  const isDue = (card) => card.day <= day && !(card.isRetry && card.day === day);
  const all = [...cards.values()];
  const others = all.filter((card) => isDue(card) && !listed.has(card.version));
  const own = [...listed].map((version) => cards.get(version)).filter(isDue);
  const firstNew = own.findIndex((card) => card.isNew);
  own.splice(firstNew < 0 ? own.length : firstNew, 0, ...others.filter((card) => card.isNew));
  const overdue = others.filter((card) => !card.isNew && card.day < day);
  const candidates = [...overdue, ...own, ...others.filter((card) => !card.isNew && card.day === day)];

  const left = limits.map((limit) => ({ room: limit.size, new: new Set(limit.new), due: new Set(limit.due) }));
  const binding = (card, isNew) => left.filter((limit) => limit[isNew ? "new" : "due"].has(card.deck));
  // By note: whether every sibling so far is in the server's list, which has made its own choice among them.
  const notes = new Map();
  const meet = (card) => notes.set(card.note, (notes.get(card.note) ?? true) && listed.has(card.version));
  for (const card of all.filter((each) => each.metOn === day)) {
    meet(card);
    if (card.ratedOn === day) for (const limit of binding(card, card.wasNew)) limit.room--;
  }
  return candidates.filter((card) => {
    const buries = card.note && notes.has(card.note) && card.buries.includes(card.isNew ? "new" : "review");
    if (buries && !(notes.get(card.note) && listed.has(card.version))) return false;
    if (binding(card, card.isNew).some((limit) => limit.room <= 0)) return false;
    for (const limit of binding(card, card.isNew)) limit.room--;
    return meet(card);
  });
}

// As in a sitting at the server: steps that have ended, up to `sittingSize` cards, the failed ones, and short steps early.
export function upcoming(week, cards, sitting, now, isKept) {
  const day = dayAt(week, now);
  const met = new Set(sitting.map((act) => act.version));
  const rated = new Set(sitting.filter((act) => act.rating).map((act) => act.version));
  const readyAt = (card) => card.stepEnds || card.failed + RETRY;
  const returning = [...cards.values()].filter((card) => card.isRetry && card.day === day).sort((one, other) => readyAt(one) - readyAt(other));
  const isNear = (card) => (card.stepEnds || 0) <= now + week.learnAhead;
  const [own, earlier] = [true, false].map((isMet) => returning.filter((card) => met.has(card.version) === isMet && isNear(card)));
  const due = [...earlier.filter((card) => readyAt(card) <= now), ...cardsFor(week, cards, day), ...earlier.filter((card) => readyAt(card) > now)];
  const supply = due.filter(isKept);
  const fresh = supply.slice(0, Math.max(week.sittingSize - rated.size, 0));
  const early = supply.length > fresh.length ? [] : own.filter((card) => card.stepEnds > now);
  return {
    next: [...own.filter((card) => card.stepEnds && card.stepEnds <= now), ...fresh, ...own.filter((card) => !card.stepEnds), ...early],
    rated: [...rated],
    left: supply.length + own.length,
    lacking: due.length - supply.length,
    nextStep: returning.find((card) => !isNear(card))?.stepEnds,
  };
}
