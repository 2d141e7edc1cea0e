# What is generated from the source, and how tumble leaves this tree. The Makefile includes this.

.PHONY: reference
reference:
	@luajit scripts/api/generate.lua reference >$(BUILD)/reference.md
	@mv $(BUILD)/reference.md docs/reference.md
