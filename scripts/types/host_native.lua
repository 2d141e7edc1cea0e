---@meta tumble.host.native
-- What bindings/host gives the host's own Lua. Not for games.

---@class tumble.HostNative
---@field resetIds fun()
---@field keys string[] With the mouse's buttons.
---@field padButtons string[]
---@field padAxes string[]
---@field maxPads integer
---@field takeEvents fun(): tumble.InputEvent[]? Nil if there are none.
---@field openDevice fun(): boolean?, string?
---@field loadSound fun(path: string): userdata?, number|string The samples and their seconds, or nil and the reason.
---@field renderNotes fun(notes: table[], duration: number): userdata, number
---@field startVoice fun(samples: userdata, seconds: number, left: number, right: number, pitch: number, loop: boolean): number
---@field setVoice fun(id: number, left: number, right: number, pitch: number, loop: boolean)
---@field stopVoice fun(id: number)
---@field stopVoices fun()
---@field clearMixer fun()
---@field mix fun(frames: integer): number[], number[]
---@field maxSaveBytes integer
---@field readSave fun(folder: string): string|false|nil, string? False if there is none; nil and the reason.
---@field writeSave fun(folder: string, text: string): boolean?, string?
---@field setSaveAside fun(folder: string): string?, string? Its new path, or nil and the reason.
local host = {}

return host
