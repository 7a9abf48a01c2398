/* apps/web/wasi/sys/mman.h: WebAssembly has no mappings, and so takes no advice about pages. */
#pragma once
