// SPDX-License-Identifier: GPL-2.0
// Counts words. Most of the program's code is Go's runtime.
package main

import (
	"fmt"
	"os"
)

func main() {
	counts := map[string]int{}
	for _, word := range os.Args {
		counts[word]++
	}
	fmt.Println(counts)
}
