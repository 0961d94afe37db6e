// Draws a result on a canvas: a podium on the felt, and a score sheet for everyone else. It is the same in both themes.

const [WIDTH, MARGIN, BAND, HEAD, PODIUM, ROW, FOOT] = [1080, 70, 48, 340, 640, 104, 150];
const [CREAM, INK, GOLD, PALE] = ["#fffcf5", "#2b231b", "#f2bd4b", "#cfe2d3"];
const METALS = { 1: GOLD, 2: "#cfd4d6", 3: "#dfa673" };
const STEPS = { 1: 200, 2: 150, 3: 110 };

// Firefox draws no SVG that lacks a size, and Safari blurs one that is drawn larger than its size.
async function load(url, width, height = width) {
  const answer = await fetch(url);
  const sized = (await answer.text()).replace("<svg ", `<svg width="${width}" height="${height}" `);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([sized], { type: "image/svg+xml" })) });
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
  URL.revokeObjectURL(image.src);
  return image;
}

function token(name, colour = "") {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.dataset.colour = colour;
  const value = getComputedStyle(probe).getPropertyValue(name);
  probe.remove();
  return value;
}

class Poster {
  constructor(height) {
    this.canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
    this.pen = this.canvas.getContext("2d");
    this.fonts = { display: token("--font-display"), plain: token("--font") };
  }

  // What is too long for its room gets smaller, and then ends in an ellipsis.
  write(text, x, y, { size, room, colour = CREAM, align = "center", font = "display", weight = 700 }) {
    const { pen } = this;
    const setSize = (pixels) => (pen.font = `${weight} ${pixels}px ${this.fonts[font]}`);
    setSize(size);
    setSize(Math.floor(size * Math.max(0.55, Math.min(1, room / pen.measureText(text).width))));
    for (const letters = [...text]; pen.measureText(text).width > room && letters.pop(); ) text = `${letters.join("").trim()}…`;
    Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
    pen.fillText(text, x, y);
  }

  disc(x, y, radius, colour) {
    this.pen.fillStyle = colour;
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.fill();
  }

  // Old iPads have no roundRect.
  slab(x, y, width, height, colour, radius = 24) {
    const corners = [[x + width, y], [x + width, y + height], [x, y + height], [x, y]];
    this.pen.fillStyle = colour;
    this.pen.beginPath();
    this.pen.moveTo(x + radius, y);
    corners.forEach((corner, index) => this.pen.arcTo(...corner, ...corners[(index + 1) % 4], radius));
    this.pen.fill();
  }

  face({ image, colour, place }, x, y, radius) {
    this.disc(x, y, radius * 1.08, METALS[place] ?? "#e2d5bc");
    this.disc(x, y, radius, token("--player-tint", colour));
    this.pen.save();
    this.pen.clip();
    this.pen.drawImage(image, x - radius, y - radius, 2 * radius, 2 * radius);
    this.pen.restore();
  }

  cloth(knit) {
    const { pen, canvas } = this;
    const light = pen.createRadialGradient(WIDTH / 2, 560, 150, WIDTH / 2, 560, 900);
    light.addColorStop(0, "#277055");
    light.addColorStop(1, "#123a2b");
    pen.fillStyle = light;
    pen.fillRect(0, 0, WIDTH, canvas.height);
    pen.fillStyle = "#9c3222";
    for (const y of [0, canvas.height - BAND]) {
      pen.fillRect(0, y, WIDTH, BAND);
      for (let x = -20; x < WIDTH; x += knit.width) pen.drawImage(knit, x, y);
    }
  }

  heading({ family, title, subtitle }) {
    const room = WIDTH - 2 * MARGIN;
    this.write(family.toLocaleUpperCase(), WIDTH / 2, 115, { size: 34, room, colour: GOLD, font: "plain" });
    this.write(title, WIDTH / 2, 198, { size: 92, room });
    this.write(subtitle, WIDTH / 2, 280, { size: 38, room, colour: PALE, font: "plain", weight: 400 });
  }

  podium([first, ...others], trophy) {
    const lines = [others[0], first, others[1]].filter(Boolean);
    const [width, floor] = [(WIDTH - 2 * MARGIN) / 3, HEAD + PODIUM - 30];
    lines.forEach((line, index) => {
      const x = WIDTH / 2 + (index - (lines.length - 1) / 2) * width;
      const [top, radius, room] = [floor - STEPS[line.place], line.place === 1 ? 116 : 92, width - 20];
      this.slab(x - width / 2 + 5, top, width - 10, floor - top, METALS[line.place], 18);
      this.write(`${line.place}`, x, (top + floor) / 2 + 4, { size: 84, room, colour: "#33230a", font: "plain" });
      this.write(line.score, x, top - 38, { size: 42, room, colour: GOLD, font: "plain" });
      this.write(line.name, x, top - 94, { size: 54, room });
      this.face(line, x, top - 142 - radius, radius);
      if (line.place === 1) this.pen.drawImage(trophy, x + 42, top - 258, 124, 124);
    });
  }

  sheet(lines, top) {
    const [left, right] = [MARGIN + 30, WIDTH - MARGIN - 36];
    this.slab(MARGIN, top, WIDTH - 2 * MARGIN, lines.length * ROW, CREAM);
    lines.forEach((line, index) => {
      const y = top + (index + 0.5) * ROW;
      if (index) this.slab(left, y - ROW / 2, right - left, 2, "#e2d5bc", 1);
      this.disc(left + 28, y, 28, METALS[line.place] ?? "#f0e6d2");
      this.write(`${line.place ?? "–"}`, left + 28, y + 2, { size: 32, room: 48, colour: INK, font: "plain" });
      this.face(line, left + 120, y, 37);
      this.write(line.score, right, y + 2, { size: 40, room: 280, colour: INK, align: "right", font: "plain" });
      const room = right - this.pen.measureText(line.score).width - left - 210;
      this.write(line.name, left + 182, y + 2, { size: 46, room, colour: INK, align: "left" });
    });
  }

  signature(logo) {
    const y = this.canvas.height - (BAND + FOOT) / 2;
    this.pen.drawImage(logo, WIDTH / 2 - 118, y - 28, 56, 56);
    this.write("Kortkveld", WIDTH / 2 - 52, y + 2, { size: 38, room: 300, colour: PALE, align: "left" });
  }
}

// Those who share a place stand on the podium together or not at all.
function onPodium(lines) {
  return lines.slice(0, 3).filter(({ place }) => place in STEPS && place !== lines[3]?.place);
}

export async function drawPoster(content) {
  const [knit, logo, trophy, ...lines] = await Promise.all([
    load(content.art.knit, 80, BAND),
    load(content.art.logo, 56),
    load(content.art.trophy, 124),
    ...content.lines.map(async (line) => ({ ...line, image: await load(line.avatar, 232) })),
  ]);
  const best = onPodium(lines);
  const [rest, top] = [lines.slice(best.length), HEAD + (best.length ? PODIUM : 0)];
  const poster = new Poster(top + rest.length * ROW + FOOT - (rest.length ? 0 : 30));
  poster.cloth(knit);
  poster.heading(content);
  if (best.length) poster.podium(best, trophy);
  if (rest.length) poster.sheet(rest, top);
  poster.signature(logo);
  return poster.canvas;
}
