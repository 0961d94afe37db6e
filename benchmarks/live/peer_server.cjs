// boardgame.io with its file store. The game has no rules: it holds a state of kort og lang and moves one card in it.
const { Server, FlatFile } = require("boardgame.io/server");
const store = require("node-persist");

// Its look for expired files, every two minutes, ends the process if it meets one that is half written.
const { init } = store;
store.init = (options) => init({ ...options, expiredInterval: false });

const [port, state] = process.argv.slice(2);
const game = {
  name: "cards",
  setup: () => ({ state: JSON.parse(state), pile: ["AS", "KH"] }),
  moves: { step: ({ G }) => void G.pile.push(G.pile.shift()) },
  turn: { minMoves: 2, maxMoves: 2 },
};

Server({ games: [game], origins: [], db: new FlatFile({ dir: "store" }) }).run({
  port: { host: "127.0.0.1", port: Number(port) },
});
