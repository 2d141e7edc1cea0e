-- Paints every picture in assets/. From the platformer's folder:
--   tumble art --headless --steps 0
require("paint_tiles")
require("paint_props")
require("paint_wick")
