---@meta tumble.host.native
-- What bindings/host gives the host's own Lua. Not for games.

---@class tumble.HostNative
---@field compile fun(path: string): function
---@field size fun(): integer, integer
---@field buttons table<string, integer>
---@field down fun(button: integer): boolean
---@field pressed fun(button: integer): boolean
---@field released fun(button: integer): boolean
---@field setButton fun(button: integer, held: boolean)
---@field pointer fun(): number, number
---@field beginFrame fun(engine: tumble.Engine, blend: number)
---@field setCamera fun(x: number, y: number, zoom: number)
---@field inWorld fun(draw: fun())
local host = {}

return host
