// SPDX-License-Identifier: GPL-2.0
// Creates elements and formats numbers.

const byId = (id) => document.getElementById(id);

// Names come from recordings and may look like markup, so they are only ever set as text.
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const formatCount = new Intl.NumberFormat("en").format;
const formatPercent = (percent) => `${percent.toFixed(2)}%`;
const percentOf = (part, whole) => (whole ? 100 * part / whole : 0);
// As in "1 sample" and "2,000 samples".
const counted = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
// As in "+0.25" and "-3.00".
const formatPoints = new Intl.NumberFormat("en", {
  signDisplay: "exceptZero", minimumFractionDigits: 2, maximumFractionDigits: 2,
}).format;
// As in "+1.25M".
const formatDifference = new Intl.NumberFormat("en", {
  signDisplay: "exceptZero", notation: "compact", maximumSignificantDigits: 3,
}).format;
