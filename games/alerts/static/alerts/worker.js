// The service worker. It shows alerts and opens their pages; it sees no request and keeps nothing.

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, path, lang, icon } = event.data.json();
  // A table's new alert replaces its old one.
  event.waitUntil(self.registration.showNotification(title, { body, lang, icon, tag: path, renotify: true, data: path }));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

async function show(path) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname.replace(/^\/f\/\d+/, "") === path);
  return tab ? tab.focus() : self.clients.openWindow(path);
}
