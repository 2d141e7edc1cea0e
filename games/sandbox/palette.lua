return {
  ink = "#0b2a5c",
  panel = "#081f47",
  slate = "#1d55a6",
  chalk = "#eaf4ff",
  faint = "#9cc2f2",
  red = "#ff6b6b",
  yellow = "#ffd93d",
  green = "#5ee6a8",
  orange = "#ffa94d",
  pink = "#ff9ecf",
  candy = { "#ff6b6b", "#ffa94d", "#ffd93d", "#5ee6a8", "#6fd3ff", "#b79cff", "#ff9ecf" },
}
