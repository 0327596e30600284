"""What every layer may use. It imports nothing from the rest of the package."""
