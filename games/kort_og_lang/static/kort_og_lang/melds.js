// Arranging cards as a set or a run, for the page's sake. The server judges every meld for itself.

export const JOKER = "JK";
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

const rules = document.querySelector(".rummy").dataset;

export const rankOf = (code) => RANKS.indexOf(code.slice(0, -1));
export const suitOf = (code) => code.at(-1);
export const isWild = (code) => code === JOKER || ("wildTwos" in rules && code.startsWith("2"));

// A place is { code, standsFor }, and one that is still empty has no code.
// `ways` lists the different finished melds that the cards can be; `places` is how to show them meanwhile.
export function arrange(kind, codes, shortest) {
  const [real, wilds] = [codes.filter((code) => !isWild(code)), codes.filter(isWild)];
  const asTheyCame = padded([...real, ...wilds].map((code) => ({ code })), shortest);
  const wrong = { places: asTheyCame, ways: [], isWrong: true };
  if ("jokerLimit" in rules && codes.length >= shortest && wilds.length >= real.length) return wrong;
  if (kind === "set" || !real.length) {
    if (new Set(real.map(rankOf)).size > 1) return wrong;
    return { places: asTheyCame, ways: real.length && codes.length >= shortest ? [asTheyCame] : [], isWrong: false };
  }
  if (new Set(real.map(suitOf)).size === 1 && new Set(real).size === real.length) {
    for (let length = Math.max(codes.length, shortest); length <= RANKS.length; length++) {
      const runs = runsOf(real, wilds, length);
      if (runs.length) return { places: runs[0], ways: length === codes.length ? runs : [], isWrong: false };
    }
  }
  return wrong;
}

function padded(places, length) {
  return [...places, ...Array(Math.max(0, length - places.length)).fill({})];
}

// Every run of that length which holds all the real cards; those that begin with a real card come first.
function runsOf(real, wilds, length) {
  const runs = new Map();
  for (let low = 0; low < RANKS.length; low++) {
    const faces = Array.from({ length }, (_, step) => RANKS[(low + step) % RANKS.length] + suitOf(real[0]));
    if (!real.every((code) => faces.includes(code))) continue;
    if (!("wrap" in rules) && faces.slice(1, -1).some((face) => rankOf(face) === 0)) continue;
    const key = [...faces].sort().join(); // a run of all thirteen is the same wherever it begins
    if (!runs.has(key)) runs.set(key, faces);
  }
  const lead = (faces) => faces.findIndex((face) => real.includes(face));
  return [...runs.values()].sort((a, b) => lead(a) - lead(b)).map((faces) => withWilds(faces, real, [...wilds]));
}

function withWilds(faces, real, spare) {
  return faces.map((face) => (real.includes(face) ? { code: face } : spare.length ? { code: spare.shift(), standsFor: face } : {}));
}
