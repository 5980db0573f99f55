import { noteServerTime } from "./clock.js";

const RETRY_MS = 1000;
const SILENCE_MS = 12_000; // the server sends a heartbeat every five seconds

/** Calls `handlers[type]` for each message and `handlers.lost` on losing touch, then reconnects. */
export function follow(matchId, handlers) {
  const socket = new WebSocket(
    `${location.origin.replace("http", "ws")}/api/v1/matches/${matchId}/live`,
  );
  let watchdog = setTimeout(giveUp, SILENCE_MS);

  function giveUp() {
    clearTimeout(watchdog);
    socket.onmessage = socket.onclose = null;
    socket.close();
    handlers.lost?.();
    setTimeout(follow, RETRY_MS, matchId, handlers);
  }

  socket.onclose = giveUp;
  socket.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(giveUp, SILENCE_MS);
    const message = JSON.parse(data);
    if (message.server_time) noteServerTime(message.server_time);
    handlers[message.type]?.(message);
  };
}
