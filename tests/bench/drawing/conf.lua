function love.conf(settings)
  settings.window.vsync = 0
  for _, module in ipairs({ "audio", "sound", "joystick", "physics", "video" }) do
    settings.modules[module] = false
  end
end
