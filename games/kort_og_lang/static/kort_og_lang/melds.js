// Arranging cards as a set or a run, for the page's sake. The server judges every meld for itself.

export const JOKER = "JK";
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SHORTEST = { set: 3, run: 5 };

export const rankOf = (code) => RANKS.indexOf(code.slice(0, -1));
export const suitOf = (code) => code.at(-1);

// A place is { code, standsFor }, and one that is still empty has no code.
// `ways` lists the different finished melds that the cards can be; `places` is how to show them meanwhile.
export function arrange(kind, codes, wrap) {
  const real = codes.filter((code) => code !== JOKER);
  const jokers = codes.length - real.length;
  const asTheyCame = padded([...real, ...Array(jokers).fill(JOKER)].map((code) => ({ code })), SHORTEST[kind]);
  if (kind === "set" || !real.length) {
    const isWrong = new Set(real.map(rankOf)).size > 1;
    const isGood = !isWrong && real.length > 0 && codes.length >= SHORTEST[kind];
    return { places: asTheyCame, ways: isGood ? [asTheyCame] : [], isWrong };
  }
  if (new Set(real.map(suitOf)).size === 1 && new Set(real).size === real.length) {
    for (let length = Math.max(codes.length, SHORTEST.run); length <= RANKS.length; length++) {
      const runs = runsOf(real, jokers, length, wrap);
      if (runs.length) return { places: runs[0], ways: length === codes.length ? runs : [], isWrong: false };
    }
  }
  return { places: asTheyCame, ways: [], isWrong: true };
}

function padded(places, length) {
  return [...places, ...Array(Math.max(0, length - places.length)).fill({})];
}

// Every run of that length which holds all the real cards; those that begin with a real card come first.
function runsOf(real, jokers, length, wrap) {
  const runs = new Map();
  for (let low = 0; low < RANKS.length; low++) {
    const faces = Array.from({ length }, (_, step) => RANKS[(low + step) % RANKS.length] + suitOf(real[0]));
    if (!real.every((code) => faces.includes(code))) continue;
    if (!wrap && faces.slice(1, -1).some((face) => rankOf(face) === 0)) continue;
    const key = [...faces].sort().join(); // a run of all thirteen is the same wherever it begins
    if (!runs.has(key)) runs.set(key, faces);
  }
  const lead = (faces) => faces.findIndex((face) => real.includes(face));
  return [...runs.values()].sort((a, b) => lead(a) - lead(b)).map((faces) => withJokers(faces, real, jokers));
}

function withJokers(faces, real, jokers) {
  return faces.map((face) => (real.includes(face) ? { code: face } : jokers-- > 0 ? { code: JOKER, standsFor: face } : {}));
}
