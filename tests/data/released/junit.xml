<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
    <testsuite name="s.yaml" tests="1" failures="1" errors="0">
        <testcase classname="s.yaml" name="slow">
            <failure message="v &lt; 2: fails in 1 span, 0 s in all">slow fails from 1.00 to 1.00 s (0.00 s), peak 2. The scene requires v &lt; 2. 
</failure>
        </testcase>
    </testsuite>
</testsuites>
