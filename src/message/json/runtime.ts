// All that generated JSON tables import, but for what an `Any` or an extension needs.
export { fieldMaskForm, soleFieldForm, valueForm } from "./forms.js";
export { jsonMaps } from "./maps.js";
export { durationForm, timestampForm } from "./time-forms.js";
export { type EnumNames, type JsonType, NULL_NAMES } from "./type.js";
