// From the link to a session: who this is, whether their device will do, and consent. Nobody is enrolled before all three.
import { element, insist } from "./common.js";
import { experiment, say } from "./experiment.js";
import { screen, waitFor } from "./screen-plugin.js";
import { Seat, hasStorage } from "./seat.js";
import { playTone } from "./tones.js";

const BEEPS = [1, 2, 3, 4, 5];
const BETWEEN_BEEPS_MS = 400;

const link = new URL(location);

/** The value of the first of these parameters that the link has, in any letter case. */
function inLink(...names) {
  const find = (wanted) => [...link.searchParams].find(([name, value]) => name.toLowerCase() === wanted.toLowerCase() && value.trim());
  return names.map(find).find(Boolean)?.[1].trim() ?? "";
}

/** Those of these seats that have a session in the set that the link names, the newest first. */
async function sessionsOf(seats, set) {
  const all = await Promise.all(seats.map(async (seat) => ({ seat, standing: await seat.standing() })));
  return all
    .filter(({ standing }) => standing && ["", standing.setName].includes(set))
    .filter((one, at, found) => at === found.findIndex(({ seat }) => seat.token === one.seat.token))
    .sort((one, other) => other.standing.started - one.standing.started);
}

/** The link names nobody, so this may be any of the people who have used this browser, or none of them. */
function* askWho(sessions) {
  const entry = ({ standing }, finish, chosen) => {
    const time = new Date(standing.started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const words = say(standing.upcoming.length > 0 ? "unfinished" : "done_before", { id: standing.subject, time });
    return element("li", {}, element("span", {}, words), element("button", { onclick: () => finish({ chosen }) }, say("same_person")));
  };
  const extras = (finish) => [
    element("button", { onclick: () => finish() }, say("new_person")),
    element("ul", {}, ...sessions.map((each, at) => entry(each, finish, at))),
  ];
  return sessions[(yield screen("who", { extras })).chosen];
}

/** Only someone who hears the beeps can count them. */
function* checkSound() {
  for (let text = say("needs_sound"); ; text = say("miscounted")) {
    const count = BEEPS[1 + Math.floor(Math.random() * (BEEPS.length - 1))];
    const extras = (finish) => {
      const choices = BEEPS.map((heard) => element("button", { onclick: () => finish({ heard }) }, heard));
      const question = element("div", { hidden: true }, element("p", {}, say("how_many")), element("div", { className: "buttons" }, ...choices));
      const play = () => {
        BEEPS.slice(0, count).forEach((beep) => playTone(beep % 2 === 1, beep * (experiment.presentation.toneMs + BETWEEN_BEEPS_MS)));
        question.hidden = false;
      };
      return [element("button", { onclick: play }, say("play_beeps")), question];
    };
    const { heard } = yield screen("needs_sound", { text, extras, buttons: [say("cannot_hear")] });
    if (heard === count) return;
    if (heard === undefined) yield screen("no_sound");
  }
}

function* checkDevice() {
  if (experiment.presentation.needsKeyboard) yield screen("needs_keyboard", { awaitsSpace: true });
  if (experiment.needsSound) yield* checkSound();
}

function* askConsent() {
  const [fewest_minutes, minutes] = experiment.minutes;
  const duration = say(fewest_minutes < minutes ? "duration_range" : "duration", { fewest_minutes, minutes });
  const { button } = yield screen("consent", { text: `${say("consent")}\n\n${duration}`, buttons: [say("agree"), say("decline")] });
  if (button !== 0) yield screen("declined");
}

/** Leaves the id in the address, for a reload to find. */
function remember({ subject, set }) {
  if (!inLink(...experiment.idParameters)) link.searchParams.set(experiment.idParameters[0], subject);
  if (set && !inLink("set")) link.searchParams.set("set", set);
  history.replaceState(null, "", link);
}

/** Returns the participant's seat, and whether the page made up their id just now. */
export function* arrive(onOtherTab) {
  if (!hasStorage()) yield screen("no_storage");
  const [named, set] = [inLink(...experiment.idParameters), inLink("set")];
  // The experimenter's link for going on in another browser.
  if (named && /^#[0-9a-f]{32}$/.test(link.hash)) yield* waitFor(() => new Seat(named, set).accept(link.hash.slice(1)));
  link.hash = "";
  history.replaceState(null, "", link);

  const mayBeMine = (seat) => !named || seat.subject === named;
  // What others left behind when their connection failed is sent now. A refusal is no concern of this participant's.
  Seat.all().forEach((seat) => mayBeMine(seat) || seat.outbox.flush().catch(() => {}));
  const sessions = yield* waitFor(() => sessionsOf(Seat.all().filter(mayBeMine), set));
  const own = named ? (sessions.find(({ seat }) => seat.set === set) ?? sessions[0]) : sessions.length > 0 && (yield* askWho(sessions));
  if (own) {
    own.seat.claim(onOtherTab);
    remember(own.seat);
    if (own.standing.upcoming.length > 0) yield* checkDevice();
    // Until it lost its claim, another tab may have gone on.
    return { seat: new Seat(own.seat.subject, own.seat.set), isIdNew: false };
  }

  const wish = { subject: named || Seat.newId(), set, condition: inLink("condition") };
  yield* waitFor(() => insist("POST", "link", null, wish));
  const seat = new Seat(wish.subject, set);
  seat.claim(onOtherTab);
  yield* checkDevice();
  yield* askConsent();
  seat.outbox.discard();
  seat.takeToken();
  remember(seat);
  yield* waitFor(() => insist("PUT", "session", seat.token, wish));
  return { seat, isIdNew: !named };
}
