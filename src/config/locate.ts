import { type Event, EVENT_ID, getScalarValue, parseEvents } from "../deps/yaml.ts";
import { skipNode } from "../skill/yaml.ts";

function startOf(event: Event): number {
  return "start" in event ? event.start : "valueStart" in event ? event.valueStart : -1;
}

/** The offset of the key or list item at a path in valid YAML, or of as much of the path as is there. */
export function locate(source: string, path: unknown[]): number {
  const events = parseEvents(source, {});
  let node = 1;
  let offset = 0;
  for (const step of path) {
    const isMap = events[node]?.type === EVENT_ID.MAPPING;
    if (!isMap && events[node]?.type !== EVENT_ID.SEQUENCE) break;
    let at = node + 1;
    for (let index = 0;; index++) {
      const event = events[at]!;
      if (event.type === EVENT_ID.POP) return offset;
      if (isMap ? event.type === EVENT_ID.SCALAR && getScalarValue(source, event) === step : index === step) break;
      at = isMap ? skipNode(events, skipNode(events, at)) : skipNode(events, at);
    }
    offset = Math.max(offset, startOf(events[at]!));
    node = isMap ? skipNode(events, at) : at;
  }
  return offset;
}
