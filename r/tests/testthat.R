library(testthat)
library(roamkit)

test_check("roamkit")
