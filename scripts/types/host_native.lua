---@meta tumble.host.native
-- What bindings/host gives the host's own Lua. Not for games.

---@class tumble.HostNative
---@field buttons table<string, integer>
---@field down fun(button: integer): boolean
---@field pressed fun(button: integer): boolean
---@field released fun(button: integer): boolean
---@field setButton fun(button: integer, held: boolean)
---@field pointer fun(): number, number
local host = {}

return host
