#pragma once

#define TB_VERSION "0.1.0"
