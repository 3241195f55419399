"""What the operator's commands do: `tables`, `players`, `reports`, `announce` and `log`."""
