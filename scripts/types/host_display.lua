---@meta tumble.host.display
-- What bindings/host gives the host's own Lua for drawing. Not for games.

---@class tumble.HostDisplay
---@field size fun(): integer, integer
---@field beginFrame fun(engine: tumble.Engine, blend: number)
---@field setCamera fun(x: number, y: number, zoom: number)
---@field inWorld fun(draw: fun())
local display = {}

return display
