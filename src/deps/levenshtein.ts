export { default as editDistance } from "npm:leven@4.1.0";
