export { default as ignore, type Ignore } from "npm:ignore@7.0.18";
