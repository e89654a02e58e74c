// Command bench times Binlens, in Chromium and from the terminal, beside the
// fastest other tool that can do each job, on logs that a real server writes.
// It prints a Markdown table. Run it as `./build.sh bench`, with -h for flags.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"binlens/bench/logs"
	"binlens/internal/dbtest"
)

// plan is what the flags ask for.
type plan struct {
	recipes  []logs.Recipe
	features []feature
	dataDir  string
	runs     int
	choosing time.Duration
}

func main() {
	log.SetFlags(0)
	p, err := parseFlags(os.Args[1:])
	if err == nil {
		err = p.run()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func parseFlags(args []string) (plan, error) {
	workloadName := func(w logs.Workload) string { return w.Name }
	featureName := func(f feature) string { return f.name }
	serverName := func(in dbtest.Install) string { return in.Name }
	mariaDB, _ := dbtest.Newest(true)

	var p plan
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	workloadList := flags.String("workloads", "small,bulk", choices(logs.Workloads(), workloadName))
	featureList := flags.String("features", "open,read,checksums", choices(features(), featureName)+"; none only writes the logs")
	serverList := flags.String("servers", mariaDB.Name, choices(dbtest.Installed(), serverName)+" (from PATH and $"+dbtest.DirsVariable+")")
	sizeList := flags.String("sizes", "250", "log sizes in MB, separated by commas")
	seed := flags.Uint64("seed", 1, "seed of the values, and of the random workload's schema")
	flags.StringVar(&p.dataDir, "data", "bench/data", "directory that keeps the logs between runs")
	flags.IntVar(&p.runs, "runs", 3, "runs of each measurement; the median counts")
	flags.DurationVar(&p.choosing, "choosing", 2*time.Second, "time between the engine being ready and the pick")
	if err := flags.Parse(args); err != nil {
		return p, err
	}
	if flags.NArg() > 0 || p.runs < 1 {
		return p, errors.New("bench takes only flags, and at least one run; see -h")
	}

	workloads, workloadErr := choose("workloads", *workloadList, logs.Workloads(), workloadName)
	servers, serverErr := choose("servers", *serverList, dbtest.Installed(), serverName)
	var featureErr error
	p.features, featureErr = choose("features", *featureList, features(), featureName)
	for size := range strings.SplitSeq(*sizeList, ",") {
		megabytes, err := strconv.Atoi(size)
		if err != nil || megabytes < 1 {
			return p, fmt.Errorf("-sizes: %q is not a number of MB", size)
		}
		for _, server := range servers {
			for _, workload := range workloads {
				p.recipes = append(p.recipes, logs.Recipe{Workload: workload, Server: server, Megabytes: megabytes, Seed: *seed})
			}
		}
	}
	return p, errors.Join(workloadErr, serverErr, featureErr)
}

func choices[T any](all []T, name func(T) string) string {
	names := []string{"all"}
	for _, item := range all {
		names = append(names, name(item))
	}
	return "any of " + strings.Join(names, ",")
}

// choose returns the items that a comma-separated list names.
func choose[T any](flagName, list string, all []T, name func(T) string) ([]T, error) {
	switch list {
	case "all":
		return all, nil
	case "none":
		return nil, nil
	}
	var chosen []T
	for wanted := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(all, func(item T) bool { return name(item) == wanted })
		if i < 0 {
			return nil, fmt.Errorf("-%s: got %q, want %s", flagName, wanted, choices(all, name))
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

// run prints each line when it is known. A measurement that fails is reported,
// and the others go on.
func (p plan) run() (failures error) {
	scratch, err := os.MkdirTemp("", "binlens-bench-")
	if err != nil {
		return err
	}
	defer func() { failures = errors.Join(failures, os.RemoveAll(scratch)) }()
	programs := newPrograms(scratch)
	fmt.Print(heading(p.runs))
	for _, recipe := range p.recipes {
		set, err := recipe.Ensure(p.dataDir)
		if errors.Is(err, logs.ErrUnsupported) {
			log.Print("SKIPPED: ", err)
			continue
		} else if err != nil {
			return errors.Join(failures, err)
		}
		s := &subject{Set: set, programs: programs, runs: p.runs, choosing: p.choosing, peers: map[string]outcome{}}
		for _, f := range p.features {
			result := s.compare(f)
			fmt.Print(result.line(set, f))
			if result.ours.err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s, %s: %w", recipe, f.name, result.ours.err))
			}
		}
	}
	return failures
}
