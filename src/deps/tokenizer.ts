export { countTokens } from "npm:gpt-tokenizer@4.1.2/encoding/o200k_base";
