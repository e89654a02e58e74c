// Exercise prints results that depend on every way in which Go enters a function
// in WebAssembly: goroutine switches inside loops, stack growth, recovery and collection.
package main

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"runtime"
	"sort"
)

func nestedLoopsThatBlock(numbers chan<- int) {
	for i := range 20 {
		for j := 0; j < i; j++ {
			if (i+j)%3 == 0 {
				continue
			}
			numbers <- i * j
			runtime.Gosched()
		}
	}
	close(numbers)
}

func deep(n int) int {
	var frame [40]int
	for i := range frame {
		frame[i] = n + i
	}
	if n == 0 {
		runtime.GC()
		return 0
	}
	return deep(n-1) + frame[n%40]
}

func recovers(list []int) (sum int) {
	for i := range 3 {
		defer func() {
			if recover() != nil {
				sum += 1000
			}
			sum += i
		}()
	}
	for i := 0; ; i++ {
		sum += list[i]
	}
}

func twoWaysIn(n int) (steps int) {
	if n%2 == 1 {
		goto odd
	}
even:
	n /= 2
	steps++
	if n%2 == 0 {
		goto even
	}
odd:
	if n > 1 {
		n = 3*n + 1
		goto even
	}
	return steps
}

func main() {
	numbers := make(chan int)
	go nestedLoopsThatBlock(numbers)
	var list []int
	for n := range numbers {
		list = append(list, n)
	}
	sort.Ints(list)
	text, err := json.Marshal(map[string][]int{"list": list})
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestCompression)
	_, _ = w.Write(bytes.Repeat(text, 50))
	fmt.Println(err, w.Close(), crc32.ChecksumIEEE(packed.Bytes()), deep(5000), recovers(list), twoWaysIn(27), twoWaysIn(40))
}
