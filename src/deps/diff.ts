export { createTwoFilesPatch, FILE_HEADERS_ONLY } from "npm:diff@10.0.1/lib/patch/create.js";
