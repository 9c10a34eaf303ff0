// The whole of nestray's library. Everything in these headers keeps working in later releases.
#pragma once

#include "nestray/error.h"
#include "nestray/leaves.h"
#include "nestray/material.h"
#include "nestray/node.h"
#include "nestray/picture.h"
#include "nestray/scene.h"
#include "nestray/values.h"
