---@meta
-- The window and drawing, in a game.

---@class tumble.WindowOptions
---@field title? string
---@field width? integer Of the view, whatever the window's size.
---@field height? integer
---@field scale? number Multiplies the window's first size, and a screenshot's.
---@field scaling? "fit"|"integer"
---@field pixelArt? boolean Draws at the view's own size, with hard edges, and then enlarges.
---@field fullscreen? boolean
---@field resizable? boolean
---@field cursor? boolean
---@field maxFps? number 0 is the display's rate, and math.huge no limit.

---@class tumble.WindowLayout
---@field width number Of the window.
---@field height number
---@field x number Of the view in it.
---@field y number
---@field scale number Of the view.
---@field density number Pixels to each of the window's units.
---@field renderer "gpu"|"software"

---@class tumble.Window
---@field set fun(options: tumble.WindowOptions)
---@field get fun(): tumble.WindowOptions
---@field size fun(): integer, integer
---@field layout fun(): tumble.WindowLayout
---@field fps fun(): number

---@alias tumble.Blend "normal"|"add"|"multiply"|"screen"|"erase"
---@alias tumble.ImageFilter "auto"|"nearest"|"linear"
---@alias tumble.Anchor "topLeft"|"top"|"topRight"|"left"|"center"|"right"|"bottomLeft"|"bottom"|"bottomRight"|tumble.Point
---@alias tumble.Painting fun(width: number, height: number)

---@class tumble.Image
---@field width number
---@field height number
---@field paint fun(self: tumble.Image, fn: tumble.Painting): tumble.Image Canvases only.
---@field getPixel fun(self: tumble.Image, x: integer, y: integer): string
---@field setPixel fun(self: tumble.Image, x: integer, y: integer, color: string) Canvases only.
---@field save fun(self: tumble.Image, path: string)
---@field compare fun(self: tumble.Image, other: tumble.Image|string, tolerance?: number): integer, integer How many pixels differ, and the largest difference.

---@class tumble.CanvasOptions
---@field name? string It can then be used wherever a path can.
---@field density? number Pixels to a unit.
---@field filter? tumble.ImageFilter
---@field smooth? boolean Whether what is drawn on it has smooth edges.

---@class tumble.AnyStyle
---@field opacity? number
---@field blend? tumble.Blend

---@class tumble.LineOptions: tumble.AnyStyle
---@field stroke? string|tumble.Image
---@field lineWidth? number
---@field rounded? boolean The stroke's corners and ends.

---@class tumble.ShapeOptions: tumble.LineOptions
---@field fill? string|tumble.Image

---@class tumble.RectangleOptions: tumble.ShapeOptions
---@field radius? number Of its corners.

---@class tumble.TextOptions: tumble.AnyStyle
---@field color? string
---@field size? number
---@field font? "sans"|"mono"|string
---@field bold? boolean
---@field align? "left"|"center"|"right"
---@field verticalAlign? "top"|"center"|"bottom"
---@field wrap? number The widest that a line may be.
---@field lineHeight? number In sizes.
---@field outline? string
---@field outlineWidth? number
---@field shadow? string

---@class tumble.SpriteOptions: tumble.AnyStyle
---@field anchor? tumble.Anchor
---@field angle? number
---@field scale? number
---@field scaleX? number
---@field scaleY? number
---@field width? number
---@field height? number
---@field flipX? boolean
---@field flipY? boolean
---@field tint? string

---@class tumble.ImageOptions: tumble.SpriteOptions
---@field crop? { x?: number, y?: number, width?: number, height?: number }

---@alias tumble.Style string|tumble.ShapeOptions
---@alias tumble.TextStyle string|tumble.TextOptions
---@alias tumble.ImageStyle string|tumble.ImageOptions
---@alias tumble.WorldOptions { minLayer?: number, maxLayer?: number, wireframes?: boolean }

---@class tumble.Graphics
---@field drawWorld fun(composite?: tumble.Composite|tumble.WorldOptions, options?: tumble.WorldOptions)
---@field setBackground fun(color: string?)
---@field rectangle fun(x: number, y: number, width: number, height: number, style?: string|tumble.RectangleOptions)
---@field circle fun(x: number, y: number, radius: number, style?: tumble.Style)
---@field ellipse fun(x: number, y: number, radiusX: number, radiusY: number, style?: tumble.Style)
---@field arc fun(x: number, y: number, radius: number, from: number, to: number, style?: tumble.Style)
---@field polygon fun(points: tumble.Point[]|number[], style?: tumble.Style)
---@field line fun(points: tumble.Point[]|number[], style?: string|tumble.LineOptions)|fun(x1: number, y1: number, x2: number, y2: number, style?: string|tumble.LineOptions)
---@field text fun(text: string|number, x: number, y: number, style?: tumble.TextStyle)
---@field measure fun(text: string|number, style?: tumble.TextStyle): number, number
---@field wrap fun(text: string|number, style?: tumble.TextStyle): string[]
---@field loadFont fun(path: string): string
---@field image fun(image: tumble.Image|string, x: number, y: number, style?: tumble.ImageStyle)
---@field loadImage fun(path: string, options?: { filter?: tumble.ImageFilter }): tumble.Image
---@field setFilter fun(filter: tumble.ImageFilter)
---@field canvas fun(width: number, height: number, options?: tumble.CanvasOptions|tumble.Painting, fn?: tumble.Painting): tumble.Image
---@field bitmap fun(picture: string, palette: table<string, string>, options?: { name?: string }): tumble.Image
---@field gradient fun(colors: string[], direction?: "down"|"right"|"radial"): tumble.Image
---@field loadSheet fun(source: string|tumble.Image, grid?: tumble.SheetGrid): tumble.Sheet
---@field sprite fun(animation: tumble.Animation, x: number, y: number, style?: string|tumble.SpriteOptions)|fun(sheet: tumble.Sheet, frame: integer|string, x: number, y: number, style?: string|tumble.SpriteOptions)
---@field particles fun(options?: tumble.ParticleOptions): tumble.Particles
---@field rgb fun(red: number, green: number, blue: number, alpha?: number): string
---@field mix fun(from: string, to: string, share: number): string
---@field channels fun(color: string): integer, integer, integer, number
---@field push fun(x?: number, y?: number, angle?: number, scaleX?: number, scaleY?: number)
---@field pop fun()
---@field translate fun(x: number, y: number)
---@field rotate fun(angle: number)
---@field scale fun(x: number, y?: number)
---@field clip fun(x: number, y: number, width: number, height: number)
---@field setBlend fun(mode: tumble.Blend)
---@field fade fun(opacity: number)
---@field clear fun(color?: string)

---@class tumble
---@field window tumble.Window
---@field graphics tumble.Graphics
---@field camera tumble.Camera
