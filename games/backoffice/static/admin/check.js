// Tries a WebSocket from this browser, and has the server say what the outcome means.

const PATIENCE = 10_000;
const results = document.getElementById("connection");

function trySocket() {
  return new Promise((resolve) => {
    let outcome = "closed";
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/check/`);
    const end = () => {
      socket.close();
      resolve(outcome);
    };
    socket.onopen = () => {
      outcome = "opened";
      socket.send("ping");
    };
    socket.onmessage = () => {
      outcome = "echoed";
      end();
    };
    socket.onclose = end;
    setTimeout(end, PATIENCE);
  });
}

trySocket().then((socket) => htmx.ajax("GET", results.dataset.url, { target: results, values: { origin: location.origin, socket } }));
