---@meta tumble.host.display
-- What bindings/host gives the host's own Lua for drawing. Not for games.

---@class tumble.HostDisplay
---@field size fun(): integer, integer
---@field restart fun() Before the next step, closes this Lua state and starts the game in a new one. The window stays.
---@field drawView fun(engine: tumble.Engine, blend: number, steps: number, draw: fun())
---@field drawOverlay fun(draw: fun(width: number, height: number))
---@field isDrawing fun(): boolean
---@field capture fun(drawFrame: fun()): tumble.Image
---@field setCamera fun(x: number, y: number, zoom: number, angle: number)
---@field inWorld fun(draw: fun(), x?: number, y?: number, zoom?: number, angle?: number)
---@field sprite fun(frame: tumble.Frame, ...: any) The last three are x, y and the style.
---@field particle fun(imageOrRound: tumble.Image|boolean, x: number, y: number, angle: number, length: number, width: number, red: number, green: number, blue: number, alpha: number)
---@field reload fun(path: string): string? What is wrong with the image or font, if anything.
---@field resolve fun(path: string, inner?: string): string? Tidies `path`; or gives `inner` as that file means it.
local display = {}

return display
