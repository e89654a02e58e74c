// Command buildtool is the program behind build.sh's build, serve, test and package.
package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"

	"binlens/internal/site"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 {
		return errors.New("run this through ./build.sh")
	}
	build, err := site.Compile(site.Product)
	if err != nil {
		return err
	}
	hosted, err := build.Hosted()
	if err != nil {
		return err
	}
	if err := write(hosted, build.Root(), "dist"); err != nil {
		return err
	}
	switch args[0] {
	case "serve":
		return serve(hosted, args[1:])
	case "test":
		return test(args[1:])
	case "package":
		release, err := build.Release()
		if err != nil {
			return err
		}
		return write(release, build.Root(), "release")
	}
	return nil
}

func write(files site.Files, root, folder string) error {
	if err := files.Write(filepath.Join(root, folder)); err != nil {
		return err
	}
	fmt.Printf("Wrote %s/\n", folder)
	return nil
}

func serve(files site.Files, args []string) error {
	listener, err := listen(args)
	if err != nil {
		return err
	}
	fmt.Printf("Serving Binlens at http://%s/\n", listener.Addr())
	return http.Serve(listener, files)
}

// listen takes the given address, or else port 8080 or any free one on localhost.
func listen(args []string) (net.Listener, error) {
	if len(args) > 0 {
		return net.Listen("tcp", args[0])
	}
	if listener, err := net.Listen("tcp", "127.0.0.1:8080"); err == nil {
		return listener, nil
	}
	return net.Listen("tcp", "127.0.0.1:0")
}
