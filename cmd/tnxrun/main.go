// Tnxrun runs games that are written as TOML and Lua mods.
package main

import (
	"os"

	"github.com/tnxrun/tnx/cmd/tnxrun/cli"
)

func main() { os.Exit(cli.Main(cli.Options{})) }
