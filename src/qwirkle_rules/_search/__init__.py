"""The bridge to the kernel's simulations: playouts, and what bots and adapters run on."""
