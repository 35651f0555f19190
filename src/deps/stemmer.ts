export { stemmer } from "npm:stemmer@2.0.1";
