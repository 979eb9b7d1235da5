// Weather is an example of a Go plugin, and of a runner that has it. It uses only what
// tnx exports, so it could as well be in a module of its own.
package main

import (
	"os"

	"github.com/tnxrun/tnx/cmd/tnxrun/cli"
	"github.com/tnxrun/tnx/framework"
)

func plugins() []framework.Plugin { return []framework.Plugin{&weather{}} }

func main() { os.Exit(cli.Main(cli.Options{Plugins: plugins})) }
