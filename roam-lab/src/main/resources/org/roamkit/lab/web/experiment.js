// What the server says of the experiment as a whole, and its words.
import { insist } from "./common.js";

export const experiment = await insist("GET", "experiment");

/** Fills in a text's {names}. What is filled in is not searched again, so an id may hold braces. */
export const fill = (text, values) => text.replace(/\{(\w+)\}/g, (whole, name) => (Object.hasOwn(values, name) ? values[name] : whole));

/** One of the experiment's texts, by its name in text.properties. */
export const say = (name, values = {}) => fill(experiment.text[name], values);
