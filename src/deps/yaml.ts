// Stands in for `@std/yaml`, and gives the offset of every node.
export {
  COLLECTION_STYLE,
  constructFromEvents,
  CORE_SCHEMA,
  defineScalarTag,
  type Event,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type Schema,
  YAMLException,
} from "npm:js-yaml@5.6.1";
