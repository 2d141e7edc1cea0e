-- Wick: a candle carries its flame along the coast, to light the lighthouse.
-- Open levels/coast.tmj in Tiled to change the map; art/ paints the pictures.
tumble.window.set({ title = "Wick", width = 400, height = 225, scale = 3 })

tumble.input.bind({
  left = { "left", "a", "pad:dpleft", "pad:leftx-" },
  right = { "right", "d", "pad:dpright", "pad:leftx+" },
  drop = { "down", "s", "pad:dpdown", "pad:lefty+" },
  jump = { "space", "up", "w", "z", "pad:a" },
  confirm = { "space", "return", "pad:a" },
  pause = { "escape", "p", "pad:start" },
  restart = { "r", "pad:y" },
  leave = { "q", "pad:back" },
})

function tumble.load() tumble.scene.switch("scenes.front") end

function tumble.update()
  if tumble.input.pressed("f11") then tumble.window.set({ fullscreen = not tumble.window.get().fullscreen }) end
end
