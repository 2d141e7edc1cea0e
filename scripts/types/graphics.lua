---@meta
-- The window and drawing, in a game.

---@class tumble.Window
---@field set fun(options: { title?: string, width?: integer, height?: integer, scale?: number, fullscreen?: boolean })
---@field size fun(): integer, integer

---@alias tumble.Style string|{ fill?: string, stroke?: string, lineWidth?: number, opacity?: number }
---@alias tumble.TextStyle string|{ color?: string, size?: number, align?: "left"|"center"|"right", opacity?: number }

---@class tumble.Graphics
---@field drawWorld fun(composite?: tumble.Composite)
---@field setBackground fun(color: string?)
---@field rectangle fun(x: number, y: number, width: number, height: number, style?: tumble.Style)
---@field circle fun(x: number, y: number, radius: number, style?: tumble.Style)
---@field polygon fun(points: tumble.Point[], style?: tumble.Style)
---@field line fun(points: tumble.Point[], style?: string|{ stroke?: string, lineWidth?: number, opacity?: number })|fun(x1: number, y1: number, x2: number, y2: number, style?: string|{ stroke?: string, lineWidth?: number, opacity?: number })
---@field text fun(text: string|number, x: number, y: number, style?: tumble.TextStyle)

---@class tumble
---@field window tumble.Window
---@field graphics tumble.Graphics
---@field camera tumble.Camera
